"""What every game uses: controls, replies, pages and the publisher."""
