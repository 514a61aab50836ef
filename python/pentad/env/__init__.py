"""Environments for reinforcement learning. They need the extra `pentad[env]`.

Importing this registers `GomokuEnv` with Gymnasium as `pentad/Gomoku-v0`.
"""

try:
    import gymnasium

    from pentad.env.against_level import GomokuEnv
    from pentad.env.two_players import GomokuAECEnv
except ModuleNotFoundError as error:
    raise ModuleNotFoundError(f"{error}; pentad.env needs the extra pentad[env]") from error

__all__ = ["GomokuAECEnv", "GomokuEnv"]

gymnasium.register("pentad/Gomoku-v0", entry_point="pentad.env:GomokuEnv")
