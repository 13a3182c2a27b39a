from sotto import Action, Guard

with Guard.launch() as guard:
    print(guard.check("The fare is $3. Your balance is $5,118.77.", room="others").say)

    order: Action = {
        "type": "order_food",
        "amount": "18.50",
        "currency": "USD",
        "source": "user_voice",
    }
    request = guard.start(order, user="ada", room="alone")
    print(request.say)  # speak this, then:
    guard.read_back_ended(request)
    request = guard.reply(request, "Yes, please.", voice={"score": 0.8, "band": "accept"})
    guard.verify(request.permit, order)  # raises Refused unless the order may run
    print(request.state)
