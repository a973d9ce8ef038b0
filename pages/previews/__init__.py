"""What a chat or a feed shows of a link: `words` says it, and `picture` draws it."""
