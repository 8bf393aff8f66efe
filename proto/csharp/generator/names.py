"""The package's public names. They are fixed here, so that renaming a schema breaks no program.

A key is a field's name, or `Class.field` where the name alone is not enough. For a list or a
dictionary, the value is the type of its items.
"""

# Written by hand, in src/Wire/Enums.cs. A choice that one lacks does not compile.
ENUMS = {
    "status": "QueryStatus",
    "CrowdUnitResult.status": "UnitStatus",
    "reason": "Reason",
    "space": "CoordinateSpace",
    "diagonal": "Diagonal",
    "algorithm": "Algorithm",
    "heuristic": "Heuristic",
    "tie": "Tie",
    "mode": "SightMode",
    "in_sight": "SightMode",
    "stopped_by": "StoppedBy",
    "shape": "RangeShape",
    "facing": "Facing",
    "direction": "FieldDirection",
    "encoding": "ListEncoding",
    "op": "EditOp",
    "format": "MapFormat",
    "Health.status": None,
}

# Short arrays: see src/Wire/Tuples.cs. Any other of two integers is a Point.
TUPLES = {
    "rect": "IntRect",
    "box": "WorldBox",
    "bounds": "WorldBox",
    "runs": "Run",
    "exits": "FieldExit",
    "opened": "TraceNode",
    "FieldResult.runs": "FieldRun",
    "FieldResult.tiles": "FieldTile",
    "OverlapResult.tiles": "OverlapTile",
    "TileResult.center": "WorldPoint",
}

# Any other is named as its schema is.
CLASSES = {
    "avoid": "AvoidArea",
    "observers": "Observer",
    "CrowdQuery.units": "CrowdUnit",
    "CrowdResult.units": "CrowdUnitResult",
    "trace": "TraceStep",
    "edits": "Edit",
    "changes": "Change",
    "maps": "MapFacts",
    "profiles": "Profile",
    "portals": "Portal",
    "legend": "TileProperties",
    "set": "TileProperties",
    "rules": "LevelRule",
    "contents": "LevelContents",
    "LevelContents.levels": "ListedLevel",
    "LevelContents.tilesets": "ListedTileset",
    "LevelContents.classes": "ListedClass",
    "LevelContents.properties": "ListedProperty",
    "LevelContents.layers": "ListedLayer",
    "ListedProperty.values": "PropertyValue",
    "ListedLayer.values": "LayerValue",
    "limits": "Limits",
    "error": "ErrorDetails",
}

PROPERTIES = {"equals": "EqualTo"}

# Integers that can outgrow 32 bits, though the description may give them no format.
LONG_FIELDS = {"Limits.max_request_steps"}

# Their properties are written by hand, in src/Wire/Query.cs.
INHERITED = {
    "Query": {"max_steps", "version", "if_hash"},
    "QueryResult": {"status", "steps", "version", "hash"},
}

INTERNAL = {"ErrorReply", "ErrorDetails", "Health", "ExportRequest"}

# Replies that are never sent. Their lists are List<T>; a request takes any IReadOnlyList<T>.
REPLY_ENDINGS = ("Result", "TraceStep", "MapList", "ChangesPage")


def pascal(name: str) -> str:
    return "".join(word[:1].upper() + word[1:] for word in name.split("_"))
