"""The running bot: its client, its connection to Discord and its log."""
