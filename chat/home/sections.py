"""The admin's menu, by what staff do and not by which app holds a model."""

from typing import Any

from django.utils.translation import gettext_lazy as _

Entry = dict[str, Any]  # an app or a model, as Django's admin lists it

_SECTIONS = {
    _("Chat"): {
        "Handoff": _("Chat with the visitors who ask for a person."),
        "Booking": _("Accept or decline requests for a table."),
        "Conversation": _("Read and search what was said."),
        "Action": _("What the assistant sent to other services."),
        "Tally": _("Speed, failures and cost, day by day."),
    },
    _("Catalog"): {
        "Place": _("Import and edit what the assistant answers from."),
        "Category": _("Kinds of place, and the words for them."),
        "Area": _("Cities, districts and landmarks that search knows."),
        "Holiday": _("Dates on which holiday hours apply."),
        "SearchMiss": _("What visitors wanted and the catalog lacks."),
    },
    _("Agents and cards"): {
        "Agent": _("What each assistant says and does, and its website widget."),
        "CardTemplate": _("How places and other things look in a reply."),
        "CardProblem": _("Cards that could not be drawn in full."),
    },
    _("Channels and notifications"): {
        "Channel": _("Answer on Zalo, Messenger or SMS."),
        "Delivery": _("Replies that a channel has not taken."),
        "Notification": _("Send news to the visitors who agreed to it."),
        "Subscription": _("Who agreed to notifications or daily updates."),
    },
    _("Connections and keys"): {
        "Connection": _("The language models that agents can use."),
        "Secret": _("Keys for the services that agents call."),
        "APIKey": _("Keys for the programs that call Placard."),
        "SignInProvider": _("Where visitors sign in to link an account."),
        "LinkedAccount": _("Visitors who have signed in."),
    },
    _("Staff"): {
        "User": _("Who can sign in here."),
        "Group": _("What each kind of staff may do."),
    },
}


def arrange(apps: list[Entry]) -> list[Entry]:
    """Django's list of apps, regrouped. A model that no section names comes last."""
    models = {model["object_name"]: model for app in apps for model in app["models"]}
    sections = {
        title: [
            models.pop(name) | {"purpose": purposes[name]} for name in purposes if name in models
        ]
        for title, purposes in _SECTIONS.items()
    }
    sections[_("Other")] = list(models.values())
    return [
        {"name": title, "app_url": listed[0]["admin_url"] or listed[0]["add_url"], "models": listed}
        for title, listed in sections.items()
        if listed
    ]
