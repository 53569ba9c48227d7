from battles.balance.commands import balance as command

__all__ = ["command"]
