"""The text of parts: tokens, synonyms and the stored segments of the text index."""
