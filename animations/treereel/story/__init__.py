"""What visuals are made of: options, the fitted data, words and timed steps."""
