"""The least that a driver needs: make a game, add players, play."""

from kibitz import GameSim

game = GameSim(seed=7)
for name in ("Simba", "Nala", "Timon", "Pumbaa"):
    game.add_player(name)
game.play()
