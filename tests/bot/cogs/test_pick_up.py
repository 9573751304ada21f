from engine.model.battle import Result, Stage


async def test_a_pick_up_game_goes_straight_to_its_report_and_can_later_be_asked_about(server):
    a, b = await server.open_campaign(2, start=True)
    assert await a.suggestions("battle pickup", "opponent") == ["Blades"]
    scenarios = await a.slash("battle pickup", opponent="blades")
    assert "Ashes won" in (await scenarios.pick(scenarios.menu.options[0].label)).buttons

    def settle(turn):
        turn.game.battles[1].result, turn.game.battles[1].stage = Result((0,)), Stage.SETTLING

    await server.arrange(settle)
    [name] = await b.suggestions("battle correct", "battle")
    form = await (await b.slash("battle correct", battle=name)).click("Send to the Arbitrator")
    await form.submit("It was a draw.")
    request = server.arbitrator.dms()[-1]
    assert "It was a draw." in request.text and "Preview" in request.buttons
