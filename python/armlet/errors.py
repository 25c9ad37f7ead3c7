class ArmletError(Exception):
    """armlet did not start, or refused a command. Azure's own refusals are answers, and raise nothing."""
