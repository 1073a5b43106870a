# Nobody tells these birds to flock. Each inherits a taste for
# company, from 0 to 1, and the hawks decide which is passed on.

confusion = slider(1, 0, 2)    # how much a crowd spoils a hawk's aim
mutation = slider(0.08, 0, 0.2)

@species(count=300, most=300, speed=6, sight=5)
def prey(me):
    if time == 0:
        me.company = random() / 5
    elif me.age == 0:
        me.company = clamp(me.company + mutation * gauss(), 0, 1)
    me.colour = me.company
    histogram("company", me.company, 0, 1)

    heading = mean(other.forward for other in neighbours())
    centre = mean(other.offset for other in neighbours())
    steer(me.company * (heading + unit(centre)), "join")
    steer(1.5 * random_direction(), "wander")
    for other in neighbours(within=0.7):
        steer(-unit(other.offset) / 2, "separation")

    # A crowd is safer, but has less to eat.
    crowd = len(neighbours(within=2.5))
    for hawk in nearest(1, hawks, within=3):
        if random() < 10 * dt / (1 + confusion * crowd) ** 2:
            die()
    if random() < 2 * dt / (1 + crowd / 20):
        hatch()

@species(count=20, look="falcon", speed=9, sight=10, agility=3)
def hawks(me):
    steer(random_direction(), "wander")
    for bird in nearest(1, prey):
        steer(unit(bird.offset) / 4, "chase")
    for rival in neighbours(within=8):
        steer(-unit(rival.offset), "make room")
