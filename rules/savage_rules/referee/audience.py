"""Who is asking, and who may see the answer."""

from savage_rules.engine.audience import Audience, User, audience_for, audience_of_sheet, reply_to

__all__ = ["Audience", "User", "audience_for", "audience_of_sheet", "reply_to"]
