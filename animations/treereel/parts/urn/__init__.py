"""The pieces of entropy-urn."""
