"""Everything that staff decide about an agent, as one document.

The draft and each release store it as JSON. The admin's forms, the API, the YAML file and the
diff are all made from these classes.
"""

from agents.design.agent import AgentDesign
from agents.design.parts import Fault, InvalidDesignError

__all__ = ["AgentDesign", "Fault", "InvalidDesignError"]
