"""The pieces of cart-walkthrough."""
