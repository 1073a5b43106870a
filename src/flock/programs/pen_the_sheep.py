# You are the dog, and have one minute. Each second that the
# whole flock spends in the pen is worth 10 points.

@species(count=40, look="sheep", speed=4, slowest=0, agility=3)
def sheep(me):
    if me.age == 0:
        me.position = world * 0.35 + 14 * random() * random_direction()
    steer(-me.velocity / 4, "slow down")
    steer(random_direction() / 2, "graze")
    for other in neighbours(within=1.5):
        steer(-unit(other.offset) / 2, "make room")

    flock = mean(other.offset for other in nearest(15, within=inf))
    for enemy in nearest(1, dog, within=9):
        steer(-unit(enemy.offset), "flee")
        steer(0.7 * unit(flock), "huddle")
    me.penned = in_zone()

@species(count=1, look="dog", sight=inf)
def dog(me):
    if me.age == 0:
        me.position = vector(2, 2)
    me.velocity = limit(5 * pointer, 12)

    me.points += 10 * dt * mean(other.penned for other in neighbours(sheep))
    measure("score", floor(me.points))
    measure("time left", max(0, 60 - time - dt))
    if time > 60 - 1.5 * dt:
        finish()
