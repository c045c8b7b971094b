"""What an audience may see, as shapes, SVG and pages."""
