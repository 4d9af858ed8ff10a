"""The coach for any variant, on the general kernel."""
