"""What surrounds every page: navigation, the address, the visit, and shared elements."""
