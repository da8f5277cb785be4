"""Every statement that changes a library on Neo4j. See `cypher` for the rules."""

CONSTRAINTS = (
    """CREATE CONSTRAINT citeweave_library IF NOT EXISTS
       FOR (n:CiteweaveLibrary) REQUIRE n.name IS UNIQUE""",
    """CREATE CONSTRAINT citeweave_paper IF NOT EXISTS
       FOR (n:CiteweavePaper) REQUIRE n.key IS UNIQUE""",
    """CREATE CONSTRAINT citeweave_clue IF NOT EXISTS
       FOR (n:CiteweaveClue) REQUIRE n.text IS UNIQUE""",
    """CREATE CONSTRAINT citeweave_body IF NOT EXISTS
       FOR (n:CiteweaveBody) REQUIRE n.name IS UNIQUE""",
)

# Setting a property takes the node's write lock, which makes other writers wait.
# No earlier format needs more than its number raised: what it lacks reads as null.
LOCK = """
MERGE (library:CiteweaveLibrary {name: 'citeweave'})
ON CREATE SET library.format = $format, library.id = randomUUID(), library.next_key = 0,
    library.graph_revision = randomUUID(), library.vector_revision = randomUUID()
SET library.written = timestamp(), library.constrained = true
SET library.format = CASE WHEN library.format < $format THEN $format ELSE library.format END
RETURN library.format
"""

# The same lock, for a reader. It is never committed.
HOLD_STILL = "MATCH (library:CiteweaveLibrary) SET library.written = timestamp()"

# From the paper's side, since a clue may find a million papers.
DROP_CLUES = """
UNWIND $rows AS row
MATCH (:CiteweavePaper {key: row[1]})<-[finds:FINDS]-(clue) WHERE clue.text = row[0]
DELETE finds
WITH DISTINCT clue WHERE NOT (clue)--() DELETE clue
"""

REMOVE_PAPERS = """
UNWIND $rows AS key
MATCH (paper:CiteweavePaper {key: key})
OPTIONAL MATCH (paper)-[:CONTAINS|EMBEDDED_AS]->(part)
DETACH DELETE part, paper
"""

PUT_PAPERS = "UNWIND $rows AS row MERGE (paper:CiteweavePaper {key: row.key}) SET paper = row"

ADD_CLUES = """
UNWIND $rows AS row
MATCH (paper:CiteweavePaper {key: row[1]})
MERGE (clue:CiteweaveClue {text: row[0]})
CREATE (clue)-[:FINDS {names_it: row[2], is_cited: row[3]}]->(paper)
"""

DROP_CITATIONS = """
UNWIND $rows AS key
MATCH (:CiteweavePaper {key: key})-[citation:CITES]->() DELETE citation
"""

PUT_CITATIONS = """
UNWIND $rows AS row
MATCH (citing:CiteweavePaper {key: row[0]}) MATCH (cited:CiteweavePaper {key: row[1]})
CREATE (citing)-[:CITES]->(cited)
"""

DROP_PARAGRAPHS = """
UNWIND $rows AS key
MATCH (:CiteweavePaper {key: key})-[:CONTAINS]->(paragraph) DETACH DELETE paragraph
"""

PUT_PARAGRAPHS = """
UNWIND $rows AS row
MATCH (citing:CiteweavePaper {key: row.citing})
CREATE (citing)-[:CONTAINS]->(paragraph:CiteweaveParagraph) SET paragraph = row.paragraph
WITH paragraph, row UNWIND range(0, size(row.mentions) - 1) AS ordinal
WITH paragraph, ordinal, row.mentions[ordinal] AS mention
MATCH (cited:CiteweavePaper {key: mention[0]})
CREATE (paragraph)-[:MENTIONS {ordinal: ordinal, marker: mention[1], sentence: mention[2]}]->(cited)
"""

PUT_BODIES = """
UNWIND $rows AS row
MERGE (body:CiteweaveBody {name: row[0]}) SET body.text = row[1]
WITH body WHERE body.text IS NULL DELETE body
"""

PUT_NOTE = """
MERGE (note:CiteweaveNote {kind: $kind, key: $key}) SET note.text = $text
WITH note WHERE note.text IS NULL DELETE note
"""

KEYS_USED = """
MATCH (library:CiteweaveLibrary) WHERE library.next_key < $next SET library.next_key = $next
"""

PUT_VECTORS = """
UNWIND $rows AS row
MATCH (paper:CiteweavePaper {key: row.key})
MERGE (paper)-[:EMBEDDED_AS]->(vector:CiteweaveVector {encoder: $encoder})
SET vector.fingerprint = row.fingerprint, vector.values = row.values
"""

RECORD_WRITE = {
    kind: f"""
    MATCH (library:CiteweaveLibrary)
    WITH library, coalesce(library.{kind}_writes, 0) + 1 AS number
    CREATE (:CiteweaveWrite {{
        kind: '{kind}', number: number, replaced_revision: library.{kind}_revision, keys: $keys
    }})
    SET library.{kind}_revision = randomUUID(), library.{kind}_writes = number
    WITH number
    MATCH (old:CiteweaveWrite {{kind: '{kind}'}}) WHERE old.number <= number - $remembered
    DELETE old
    """
    for kind in ("graph", "vector")
}
