class Refusal(Exception):
    """Something a person asked for cannot be done; the message tells them why.

    Pages show it, the API answers 400 with it, commands print it and jobs fail with it.
    """
