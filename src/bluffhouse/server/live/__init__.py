"""What is sent to whom: frames, sockets and presence."""
