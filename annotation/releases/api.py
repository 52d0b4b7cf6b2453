from django.http import HttpResponseBase
from django.utils.translation import gettext as _
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework.exceptions import APIException
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from annotation.releases import serializers
from annotation.releases.downloads import file_response, find_release, zip_response
from annotation.releases.models import Release
from annotation.releases.starting import start_release
from aparsin.errors import Refusal
from aparsin.web.api import ProblemSerializer, caller
from corpus.community.access import member_of
from corpus.community.models import Project, Role

PROBLEMS = dict.fromkeys((401, 403, 404), ProblemSerializer)
RELEASE_PROBLEMS = PROBLEMS | {410: ProblemSerializer}


class TakenDown(APIException):
    status_code = 410


def coordinated_project(request: Request, slug: str) -> Project:
    return member_of(caller(request), slug, at_least=Role.COORDINATOR).project


def standing_release(request: Request, slug: str, name: str) -> Release:
    release = find_release(coordinated_project(request, slug), name)
    if release.withdrawn:
        raise TakenDown(_("This release was taken down, because someone in it withdrew."))
    return release


class ReleasesView(APIView):
    @extend_schema(
        operation_id="releases_list",
        summary="List a project's releases, newest first",
        responses={200: serializers.ReleaseListSerializer, **PROBLEMS},
    )
    def get(self, request: Request, slug: str) -> Response:
        releases = coordinated_project(request, slug).releases.select_related("job")
        listing = {"releases": releases.order_by("-created")}
        return Response(
            serializers.ReleaseListSerializer(listing, context={"request": request}).data
        )

    @extend_schema(
        operation_id="releases_create",
        summary="Make a release",
        description="A job makes it. Follow `job` or `url` until `state` is `done` or `failed`. "
        "Only the name of a failed release can be used again.",
        request=serializers.ReleaseRequestSerializer,
        parameters=[
            OpenApiParameter(
                "Location",
                OpenApiTypes.URI,
                OpenApiParameter.HEADER,
                description="The job's address.",
                response=[202],
            )
        ],
        responses={202: serializers.ReleaseSerializer, 400: ProblemSerializer, **PROBLEMS},
    )
    def post(self, request: Request, slug: str) -> Response:
        project = coordinated_project(request, slug)
        wish = serializers.ReleaseRequestSerializer(data=request.data)
        if not wish.is_valid():
            raise Refusal(_("Send a JSON object whose “name” is text, such as v1.0."))
        release = start_release(project=project, started_by=caller(request), **wish.validated_data)
        body = serializers.ReleaseSerializer(release, context={"request": request}).data
        return Response(body, status=202, headers={"Location": body["job"]})


class ReleaseView(APIView):
    @extend_schema(
        operation_id="releases_retrieve",
        summary="Read a release's state and manifest",
        responses={200: serializers.ReleaseSerializer, **RELEASE_PROBLEMS},
    )
    def get(self, request: Request, slug: str, name: str) -> Response:
        release = standing_release(request, slug, name)
        return Response(serializers.ReleaseSerializer(release, context={"request": request}).data)


class ReleaseFileView(APIView):
    @extend_schema(
        operation_id="releases_file",
        summary="Download one file of a finished release",
        description="`path` is `manifest.json`, or a file that the manifest lists.",
        responses={(200, "*/*"): OpenApiTypes.BINARY, **RELEASE_PROBLEMS},
    )
    def get(self, request: Request, slug: str, name: str, path: str) -> HttpResponseBase:
        return file_response(standing_release(request, slug, name), path)


class ReleaseZipView(APIView):
    @extend_schema(
        operation_id="releases_zip",
        summary="Download all files of a finished release as one ZIP",
        responses={(200, "application/zip"): OpenApiTypes.BINARY, **RELEASE_PROBLEMS},
    )
    def get(self, request: Request, slug: str, name: str) -> HttpResponseBase:
        return zip_response(standing_release(request, slug, name))
