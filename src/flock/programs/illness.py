# An illness passes between those who come close.
# Can you flatten the curve?

catching = slider(1.5, 0, 5)      # chance each second, near someone ill
days_ill = slider(6, 1, 20)       # a day lasts one second
stay_home = slider(0, 0, 1)       # the share who do not move
vaccinated = slider(0, 0, 1)

def walk(me):
    if me.age == 0:
        me.luck = random()
    if me.luck < stay_home:
        me.velocity = vector(0, 0)
    steer(random_direction(), "wander")

@species(count=500, look="arrow", colour="blue", speed=3)
def healthy(me):
    walk(me)
    if me.age == 0 and random() < vaccinated:
        become(immune)
    for other in neighbours(ill, within=1):
        if random() < catching * dt:
            become(ill)

@species(count=5, look="arrow", colour="red", speed=3)
def ill(me):
    walk(me)
    me.days += dt
    if me.days > days_ill:
        become(immune)

@species(count=0, look="arrow", colour="grey", speed=3)
def immune(me):
    walk(me)
