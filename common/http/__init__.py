"""How the API and its sockets read, limit and answer a client. It knows no cards or players."""
