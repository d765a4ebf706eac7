"""The painter: three small networks that bring a draft closer to the user's font.

The *eye* looks at the samples once and sums up their style in a code. For each new glyph, the
*layout* network says where the font would put the draft's strokes, and the outline is moved there.
The *brush* then repaints, in the font's manner, the strokes that were lent by a source font.
Both of them see the samples that share components with the new glyph, laid over the draft.
"""
