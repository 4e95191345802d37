"""The wish as its player meets it: the words, the queue and the gift."""
