from tests.discord_play.conftest import ann, ben, manager, one_worker, server

__all__ = ["ann", "ben", "manager", "one_worker", "server"]
