"""Link previews (Open Graph): `words` writes their text, and `picture` draws their image."""
