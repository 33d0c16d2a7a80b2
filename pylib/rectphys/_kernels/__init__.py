"""The physics. Python never runs this source: `tools/kernel_compiler` makes a library of it.

Imports point down this list: `entries`, `search`, `tick`, `solo`, `characters`, `action`,
`gameplay`, `editing`, `motion`, `control`, `collision`, `broad_phase`, `geometry`, `base`,
`language`.
"""
