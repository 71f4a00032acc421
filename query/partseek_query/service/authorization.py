"""The access scope that a policy grants to a principal."""

from partseek_core.storage.catalogue import EVERYONE
from partseek_query.catalogue.access_rules import RuleVerdict
from partseek_query.catalogue.access_scope import AccessScope
from partseek_query.service.policy import Policy
from partseek_query.service.principal import LOCAL_USER, Principal


def compute_access_scope(principal: Principal, policy: Policy) -> AccessScope:
    """Evaluate the rules of `policy` for `principal`. The local user is exempt from the metadata's access groups."""
    groups = principal.groups | {EVERYONE}
    verdicts = tuple(RuleVerdict(rule.paths, admits=not rule.groups.isdisjoint(groups)) for rule in policy.rules)
    return AccessScope(verdicts, None if principal is LOCAL_USER else frozenset(map(str.casefold, groups)))
