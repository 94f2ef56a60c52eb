"""Word packs: reading them from people's files, and the ones that ship."""
