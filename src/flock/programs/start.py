# Each bird runs this function at every step.
# Lines that start with # are comments: they do nothing.

@species(look="bird", speed=6, sight=5)
def bird(me):
    # Delete the # in front of a line to try it.

    # Wander:
    # steer(random_direction(), "wander")

    # Follow the mouse or your finger:
    # steer(unit(pointer), "follow")

    # Keep away from the birds that are close:
    # for other in neighbours(within=2):
    #     steer(-unit(other.offset), "apart")

    pass
