def test_a_copy_renamed_to_a_huge_number_does_not_number_the_next(duel):
    rat = duel.character("Rat", kind="bestiary")
    duel.character("Rat " + "9" * 196, copy_of=rat)
    duel.post(duel.gm, "fight/add/", **{f"copies-{rat.pk}": 1})
    assert rat.copies.latest("pk").name == "Rat 1"
