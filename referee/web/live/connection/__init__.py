"""How taps reach the server and changes reach the pages: by a socket, or by posts and a stream."""
