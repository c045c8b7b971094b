"""What ships with the product: example encounters and ready ships."""
