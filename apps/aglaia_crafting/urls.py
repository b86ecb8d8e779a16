from django.urls import path

from apps.aglaia_crafting import views
from apps.aglaia_crafting.forms import corrections, creator
from apps.aglaia_crafting.forms.desk import DeskForm
from apps.aglaia_crafting.rules.standing_orders import DropStandingOrder
from apps.kit import button_view, desk_view

urlpatterns = [
    path("ship/", views.ship, name="ship"),
    path("board/", views.create_creator, name="create_creator"),
    path("creators/<str:seat>/", views.sheet, name="sheet"),
    path("order/", views.order, name="order"),
    path("order/withdraw/", views.withdraw, name="withdraw"),
    path(
        "order/standing/drop/",
        button_view(DropStandingOrder, "Drop my standing order", then="aglaia_crafting:order"),
        name="drop_standing_order",
    ),
    path("give/", views.move_item, {"form": creator.GiveForm}, "give"),
    path("stow/", views.move_item, {"form": creator.StowForm}, "stow"),
    path("drop/", views.move_item, {"form": creator.DropForm}, "drop"),
    path("claim/", views.move_item, {"form": creator.ClaimForm}, "claim"),
    path("equipment/<slug:action>/", views.buy_equipment, name="buy_equipment"),
    path("desk/", desk_view(DeskForm), name="desk"),
    path("worlds/<int:world>/", views.edit_world, name="edit_world"),
    path("worlds/next/<int:world>/", views.edit_world, {"next_cycle": True}, "edit_next_world"),
    path("correct/<str:holder>/sheet/", views.correct, {"form": corrections.SheetForm}, "correct"),
    path("correct/<str:holder>/damage/", views.correct, {"form": corrections.DamageForm}, "damage"),
    path("correct/<str:holder>/skill/", views.correct, {"form": corrections.SkillForm}, "skill"),
    path("correct/<str:holder>/grant/", views.correct, {"form": corrections.GrantForm}, "grant"),
    path("correct/<str:holder>/remove/", views.correct, {"form": corrections.RemoveForm}, "remove"),
]
