"""The things that a phrase may name. To teach the grammar a weapon or a spell, add it here."""

NOUNS = """
MeleeWeapon = [long/short/great/bastard/broad] sword | longsword/shortsword/greatsword/broadsword
    | blade/dagger/knife/rapier/scimitar/sabre/saber/cutlass/katana/falchion/sickle/scythe
    | [battle/great/hand] axe/ax | battleaxe/greataxe/handaxe/hatchet | [war] hammer | warhammer
    | mace/maul/club/greatclub/flail/morningstar/baton/staff/quarterstaff/whip | morning star
    | spear/longspear/lance/pike/halberd/glaive/trident/bayonet/wrench/crowbar
    | fist/fists/punch/kick/claw/claws/bite/tentacle/tail/slam
RangedWeapon = [long/short] bow | longbow/shortbow | [hand/light/heavy] crossbow | sling
    | gun/pistol/handgun/revolver/shotgun/musket/carbine/firearm/slugthrower/autopistol
    | [assault/sniper] rifle | machine/submachine gun
Missile = arrow/bullet/slug/dart/javelin/shuriken/projectile/gunshot/gunfire/rock/stone
    | [crossbow] bolt | sling stone/bullet
EnergyWeapon = laser/blaster [pistol/rifle/carbine/gun/cannon]

SpellWithMass = magic missile/missiles | [delayed blast] fireball | fire ball
TouchSpell = chill/ghoul/vampiric touch | touch of fatigue/idiocy | shocking grasp
OtherSpell = lightning [bolt] | chain/call lightning | fire/guiding/witch/chaos bolt | firebolt
    | [melf's] acid arrow | acid splash | flame arrow/strike | flaming sphere | burning hands
    | cone of cold | ice storm/knife | meteor swarm | scorching/polar ray | searing light
    | ray of frost/enfeeblement/exhaustion/sickness | disintegrate/enervation/sunbeam/sunburst
    | eldritch blast | sacred flame | chromatic orb | thunderwave/shatter
    | sound burst | gust of wind | force barrage/bolt | electric arc | produce flame
    | telekinetic projectile | telekinesis | color/colour/prismatic spray | finger of death
    | wall of fire/force/ice/stone | hold/charm/dominate person/monster | dispel/detect magic
    | cure [minor/light/moderate/serious/critical] wounds | healing word | bestow curse
    | sleep/web/grease/fear/daze/confusion/slow/haste/harm/heal/bane/bless/darkness/silence
    | polymorph/entangle
HelpfulSpell = fly/levitate/teleport/invisibility/blur | feather fall | mirror image
    | mage armor/armour/hand | dimension door | misty step | shield
Metamagic = empowered/maximized/maximised/quickened/heightened

Skill = search/knowledge/spellcraft/appraise/craft/investigation/arcana <ability=int>
    | (disable device | decipher script) <ability=int>
    | (spot/listen/perception/insight/survival/heal | sense motive) <ability=wis>
    | bluff/diplomacy/intimidate/intimidation/disguise/persuasion/deception <ability=cha>
    | (hide/stealth | move silently | open lock | escape artist | sleight of hand) <ability=dex>

Brink = cliff/ledge/edge/balcony
Pit = pit [trap] | shaft/hole/well/chasm/ravine/crevasse
Height = Brink | Pit | roof/rooftop/wall/tower/bridge/window/ladder/rope/tree/building
    | trapdoor/platform/catwalk/mast
Climbable = ladder/rope/cable/wall/shaft
Solid = wall/bulkhead/ceiling/hull/door/hatch/airlock/pillar/crate/console/asteroid/debris/ship
    | object/obstacle/surface
"""
