from tests.discord_play.conftest import ann, ben, manager, server

__all__ = ["ann", "ben", "manager", "server"]
