"""Where a problem comes in: the Runnable that every method is, its bounds, its stages, and its form as a tool."""
