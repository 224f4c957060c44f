# What `myriad plot` runs. It brings Qt along, so ./dev creates it in .env-plot/ only when it is needed.
name: myriad-plot
channels:
  - conda-forge
  - nodefaults
dependencies:
  - gnuplot=6.0.5
