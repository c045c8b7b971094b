"""The widgets. Each turns gestures into commands and state into a picture, and none knows another."""
