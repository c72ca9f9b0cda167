"""A campaign of the tiny game, played over HTTP with dice that the test chooses."""

from campaigns.encounters.actions import running
from tests.cast import Cast
from tests.fourth_game.duel.system import DuelSheet


class DuelTable(Cast):
    def __init__(self, dice):
        super().__init__("duel")
        self.dice = dice
        self.ana = self.character("Ana", DuelSheet(grit=5), owner=self.owner)
        self.bob = self.character("Bob", DuelSheet(grit=4), owner=self.other)
        self.ogre = self.character("Ogre", DuelSheet(grit=2))
        self._clients = {}

    def browser(self, member):
        if member.pk not in self._clients:
            self._clients[member.pk] = self.client(member, htmx=True)
        return self._clients[member.pk]

    def get(self, member, path):
        return self.browser(member).get(self.url(path))

    def post(self, member, path, dice=(), status=204, **data):
        self.dice.extend(dice)
        reply = self.browser(member).post(self.url(path), data)
        assert reply.status_code == status, reply.text
        assert not self.dice, "some dice were not rolled"
        self.campaign.refresh_from_db()
        return reply

    def do(self, member, character, move, dice=(), **data):
        return self.post(member, f"characters/{character.pk}/do/{move}/", dice, **data)

    def edit(self, member, character, field, value, **data):
        return self.post(
            member, f"characters/{character.pk}/edit/", field=field, value=value, **data
        )

    def questions(self, member):
        return list(self.campaign.questions.visible_to(member).open().order_by("pk"))

    def answer(self, member, dice=(), **data):
        return self.post(member, f"questions/{self.questions(member)[0].pk}/", dice, **data)

    def fight(self, *characters):
        ids = [one.pk for one in characters or (self.ana, self.bob, self.ogre)]
        encounter = running.quick_fight(member=self.gm, character_ids=ids)
        self.campaign.refresh_from_db()
        return encounter

    def use_real_dice(self, member):
        self.post(member, "members/switches/", real_dice="1")

    def life(self, character):
        return self.sheet(character).life

    @property
    def last_card(self):
        return self.campaign.entries.latest("seq").card

    @property
    def turn(self):
        fight = self.campaign.fight
        current = self.campaign.characters.filter(number=fight["current"] or 0).first()
        return fight["round"], current and current.name
