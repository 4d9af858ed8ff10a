"""Which of this computer's addresses a phone on the same network can most likely reach."""

import re
import socket
from ipaddress import ip_address

import psutil

#: What Linux, macOS and Windows call the adapters of containers, virtual machines and VPNs.
_VIRTUAL_NAME = re.compile(
    r"^(br-|br\d|bridge|cali|cni|docker|flannel|ipsec|lx[cd]|podman|ppp|u?tun|tap|veth|virbr"
    r"|vmnet|vnic|wg|zt)|hamachi|hyper-v|nordlynx|tailscale|v(irtual)?box|vmware|vpn|wireguard"
    r"|zerotier",
    re.IGNORECASE,
)
#: Windows may call one of them "Ethernet 2". These start the hardware addresses that Docker,
#: VirtualBox, VMware, Hyper-V, QEMU, Parallels and OpenVPN give out.
_VIRTUAL_HARDWARE = ("0242", "0a0027", "005056", "00155d", "525400", "001c42", "00ff")


def network_address(family: socket.AddressFamily) -> str | None:
    """A real adapter's before a virtual one's, and then the kind that a home router gives."""
    states = psutil.net_if_stats()
    ranked: list[tuple[tuple[bool, ...], str]] = []
    for name, entries in psutil.net_if_addrs().items():
        if name not in states or not states[name].isup:
            continue
        is_tunnel = any(entry.ptp for entry in entries)
        hardware = "".join(entry.address for entry in entries if entry.family == psutil.AF_LINK)
        looks_real = (
            not (is_tunnel or _VIRTUAL_NAME.search(name)),
            not re.sub("[:-]", "", hardware.lower()).startswith(_VIRTUAL_HARDWARE),
        )
        for address in (entry.address for entry in entries if entry.family == family):
            if not (ip_address(address).is_loopback or ip_address(address).is_link_local):
                looks_homely = address.startswith("192.168."), address.startswith("10.")
                ranked.append(((*looks_real, *looks_homely), address))
    return max(ranked)[1] if ranked else None
