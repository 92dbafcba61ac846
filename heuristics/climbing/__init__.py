"""The policies and features of the climbing games."""

from paiju.heuristics.climbing import doudizhu, paoyao

PROFILES = {**doudizhu.PROFILES, "paoyao": paoyao.PROFILE}
