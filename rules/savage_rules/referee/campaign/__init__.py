"""The referee between fights."""
