"""The rows of the options that several families or products share."""
