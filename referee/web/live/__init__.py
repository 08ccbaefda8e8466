"""The live page and the big screen: what they show, and what a move changes in them."""
