"""What scenes need of a conversation: storage, the wait for an answer, and system scenes."""
