"""One of everything that has an address, and the people who come asking."""

from datetime import date
from functools import cache

from django.conf import settings
from django.contrib.admin.utils import quote
from django.contrib.auth.models import Group, User
from django.contrib.contenttypes.models import ContentType
from django.test import Client
from django.utils import timezone
from rest_framework_api_key.models import APIKey

from agents import files, publishing
from agents.design import AgentDesign
from agents.models import Agent, Connection, Secret
from cards.design import Design
from cards.models import CardProblem, CardTemplate
from chat.accounts.models import LinkedAccount, SignIn, SignInProvider
from chat.models import Conversation, Handoff
from chat.models.conversations import hashed
from chat.notifications.models import Notification, Subscription
from chat.notifications.subscriptions import Subscriber
from places.ids import random_id
from places.models import Area, Category, Holiday, ImportJob, Place, SearchMiss
from tests.access import table
from tests.chat import stored
from tests.standins.channels import create_channel
from tests.standins.zalo import ZaloStandIn

NOWHERE = "https://nowhere.invalid"


def create_things():
    """Returns the parts of addresses that cannot be chosen."""
    Place.objects.create(pk="p1", name="Phở Hòa")
    Place.objects.create(pk="hidden", name="Ốc Cô Ba", published=False)
    Category.objects.get_or_create(pk="cafe")
    Area.objects.create(pk=900, name_vi="Chợ", name_en="Market", latitude=10, longitude=106)
    Holiday.objects.create(pk=900, name="Tết", first_day=date(2027, 2, 6))
    SearchMiss.objects.create(pk="900", text="sushi", last_at=timezone.now())
    ImportJob.objects.create(pk=900, file_name="a.csv", status="failed")
    settings.MEDIA_ROOT.mkdir(exist_ok=True)
    (settings.MEDIA_ROOT / "photo.webp").touch()

    card = CardTemplate(pk=900, key="offer", name="Offer")
    card.take_design(Design(tabs={"web": "<p>An offer</p>", "text": "An offer"}))
    CardTemplate.objects.bulk_create([card])
    card.publish()
    CardProblem.objects.create(pk=900, card_key="offer", reason="Why")

    [shop] = Agent.objects.bulk_create([Agent(pk=900, slug="shop", document={"name": "Shop"})])
    shop.save_draft(AgentDesign.read({"name": "Shop", "tools": [{"type": "booking"}]}))
    publishing.publish(shop)
    files.store("unpublished", AgentDesign(name="Unpublished"))
    trial = publishing.trial_of(shop)
    Secret.objects.create(pk=900, name="secret__shop", hosts="nowhere.invalid")
    Connection.objects.create(pk=900, slug="other", base_url=NOWHERE, model="m")

    mine = stored.talk("Hi", "Hello", id="mine", visitor="web:1", release_id=shop.live_release_id)
    stored.talk("Hi", "Hello", id="theirs")
    stored.talk("Hi", "Hello", id="trial", release_id=trial.pk)
    for name in ("mine", "theirs"):
        Conversation.objects.filter(pk=name).update(token_hash=hashed(f"token-of-{name}"))
    booking = stored.book(mine)
    Handoff.objects.create(conversation=mine, status="waiting", reason="asked")
    create_channel("zalo", ZaloStandIn.settings | {"site_code": "site-code"})
    create_channel("text", {"url": NOWHERE, "secret": "s" * 32, "text_length": 160})
    provider = SignInProvider.objects.create(pk=900, agent=shop, authorization_url=NOWHERE)
    SignIn.objects.create(pk="state", provider=provider, conversation=mine)
    LinkedAccount.objects.create(pk=900, provider=provider, visitor="web:1")
    Subscription.objects.create(pk=900, agent=shop, visitor="web:1", kind="notifications")
    Notification.objects.create(pk=900, agent=shop, title="News")
    Group.objects.create(pk=900, name="Our own")
    User.objects.create(pk=900, username="colleague")
    return {
        "reply": mine.messages.latest("position").pk,
        "trial": trial.pk,
        "action": booking.action_id,
        "booking": booking.pk,
        "link": Subscriber(shop.pk, "web:1").link("notifications").split("/")[2],
        "key": quote(APIKey.objects.create_key(name="listed")[0].pk),
        "place_type": ContentType.objects.get_for_model(Place).pk,
    }


def _key(**fields):
    return {"Authorization": f"Api-Key {APIKey.objects.create_key(name='k', **fields)[1]}"}


def _session(groups=(), *, is_staff=True, is_superuser=False):
    user = User.objects.create(username=random_id(8), is_staff=is_staff, is_superuser=is_superuser)
    user.groups.set(Group.objects.filter(name__in=groups))
    (client := Client()).force_login(user)
    return {"Cookie": f"sessionid={client.cookies['sessionid'].value}"}


class People:
    def __init__(self):
        self.member_of = cache(_session)
        self.headers = {
            "anonymous": {},
            "another visitor": {"Authorization": "Bearer token-of-theirs"},
            "the visitor": {"Authorization": "Bearer token-of-mine"},
            "an API key": _key(),
            "a revoked key": _key(revoked=True),
            "an expired key": _key(expiry_date=stored.days_ago(1)),
            "the metrics token": {"Authorization": f"Bearer {settings.METRICS_TOKEN}"},
            "former staff": _session(table.GROUPS, is_staff=False, is_superuser=True),
            "staff with no group": _session(),
            "a superuser": _session(is_superuser=True),
            **{group: _session([group]) for group in table.GROUPS},
        }
