from django.db import models

from chat.models.conversations import Message


class MessageWords(models.Model):
    """A message as search reads it. The database keeps an inverted index over `words`."""

    message = models.OneToOneField(Message, models.CASCADE, related_name="+")
    conversation_id = models.CharField(max_length=16)  # spares a search the join
    words = models.TextField()
    written_at = models.DateTimeField(db_index=True)  # the message's `updated_at`

    class Meta:
        default_permissions = []

    def __str__(self) -> str:
        return self.words
