"""The mathematics that the kernel trusts: values, and what is known of them. Only workers import it."""
