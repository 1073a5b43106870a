# Sheep huddle and run when the dog is near. The dog gets
# behind the last one, and so drives them all to the target.

huddle = slider(0.7, 0, 2)
dog_speed = slider(10, 2, 14)

@species(count=60, look="sheep", speed=4, slowest=0, agility=3)
def sheep(me):
    if me.age == 0:
        me.position = world * 0.35 + 15 * random() * random_direction()
    steer(-me.velocity / 4, "slow down")
    steer(random_direction() / 2, "graze")
    for other in neighbours(within=1.5):
        steer(-unit(other.offset) / 2, "make room")

    flock = mean(other.offset for other in nearest(30, within=inf))
    for enemy in nearest(1, dog, within=9):
        steer(-unit(enemy.offset), "flee")
        steer(huddle * unit(flock), "huddle")
    measure("home", in_zone())

@species(count=1, look="dog", speed=dog_speed, slowest=0, sight=inf)
def dog(me):
    # Where to stand: behind the sheep farthest from the target.
    farthest = 0
    post = vector(0, 0)
    for other in neighbours(sheep):
        stray = other.offset - target
        if length(stray) > farthest:
            farthest = length(stray)
            post = other.offset + 5 * unit(stray)

    steer(-me.velocity / dog_speed, "slow down")
    if farthest > 8:
        steer(limit(post, 1), "get behind")
        for other in nearest(1, sheep, within=3):
            steer(-unit(other.offset) / 2, "go round")
