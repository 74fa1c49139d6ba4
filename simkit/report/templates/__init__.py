"""The pages' HTML, CSS and script."""
