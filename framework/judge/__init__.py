"""From a value or printed text to an answer, and from an answer to a verdict."""
