# Reynolds's three rules, for a million birds.

separation = slider(1, 0, 3)
alignment = slider(1, 0, 3)
cohesion = slider(1, 0, 3)

@species(look="bird", view=270)
def bird(me):
    # The side of each bird's share of the world. With fewer birds, each sees farther.
    room = sqrt(world.x * world.y / count_bird)
    sight = 1.6 * room

    apart = sum(-unit(other.offset) for other in neighbours(within=0.55 * room))
    along = mean(other.forward for other in neighbours(within=sight))
    together = mean(other.offset for other in neighbours(within=sight))
    steer(separation * apart / 2, "separation")
    steer(alignment * along / 2, "alignment")
    steer(cohesion * together / sight / 3, "cohesion")
    steer(random_direction() / 8, "noise")

    if pressed and length(pointer) < world.y / 10:
        steer(-unit(pointer), "flee")
    me.colour = abs(atan2(me.velocity.y, me.velocity.x)) / pi
