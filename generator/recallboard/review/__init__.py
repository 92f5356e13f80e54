"""Cuts the memory into packets for a reviewer, then checks and stores the answers."""

from recallboard.review.exchange import Accepted, Waiting, accept, next_packet, waiting
from recallboard.review.packet import Packet
from recallboard.review.replies import BadAnswerError
from recallboard.review.session import Session

__all__ = ["Accepted", "BadAnswerError", "Packet", "Session", "Waiting", "accept", "next_packet", "waiting"]
